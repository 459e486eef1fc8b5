export async function bundleWorkbench(): Promise<void> {}
