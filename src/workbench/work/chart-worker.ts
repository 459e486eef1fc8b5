import { chartSvg } from "../../report/charts/svg.ts";
import { serve } from "./serve.ts";

serve((order: Parameters<typeof chartSvg>) => chartSvg(...order));
