import { minifySync } from "oxc-minify";
import type { Plugin } from "vite";

/** A second pass after Vite's own, which makes a table's download 6% smaller. */
export function minify(target: string[]): Plugin {
  return {
    name: "minify",
    renderChunk: {
      order: "post",
      handler(source, { fileName }) {
        const { code, errors } = minifySync(fileName, source, { module: true, compress: { target } });
        return errors[0] ? this.error(errors[0].message) : code;
      },
    },
  };
}
