import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";

/** An opener that has not failed by now, in milliseconds, is taken to be the browser itself. */
const PATIENCE = 2000;

const OPENERS: Partial<Record<NodeJS.Platform, readonly string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** Asks the system to open a file, through no shell. Gives whether it seems to have. */
export function openInBrowser(path: string): Promise<boolean> {
  const [command, ...words] = OPENERS[process.platform] ?? ["xdg-open"];
  return new Promise((resolve) => {
    const opener = spawn(command, [...words, pathToFileURL(path).href], { stdio: "ignore", detached: true });
    const finish = (isOpen: boolean): void => {
      clearTimeout(timer);
      opener.unref();
      resolve(isOpen);
    };
    const timer = setTimeout(finish, PATIENCE, true);
    opener.on("error", () => finish(false));
    opener.on("exit", (code) => finish(code === 0));
  });
}
