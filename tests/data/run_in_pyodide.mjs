// node run_in_pyodide.mjs PROGRAM FOLDER...: runs a program with the folders on Python's path.
import { loadPyodide } from "pyodide";

const [program, ...folders] = process.argv.slice(2);
const pyodide = await loadPyodide();
const paths = folders.map((root, number) => {
  pyodide.mountNodeFS(`/folder${number}`, root);
  return `/folder${number}`;
});
pyodide.runPython(`
import runpy, sys, types
sys.dont_write_bytecode = True
sys.modules["fcntl"] = types.ModuleType("fcntl")  # as JupyterLite's kernel does
sys.path[:0] = ${JSON.stringify(paths)}
runpy.run_path("/folder0/${program}")
`);
