import { chartSvg } from "../../report/charts/svg.ts";
import { serve } from "./worker-pool.ts";

serve((order: Parameters<typeof chartSvg>) => chartSvg(...order));
