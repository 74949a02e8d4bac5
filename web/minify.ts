import { minifySync } from "oxc-minify";
import type { Plugin } from "vite";

/** A second pass after Vite's own, which makes a table's download 6% smaller. */
export function minify(target: string[]): Plugin {
  return {
    name: "minify",
    // Vite must first have added each import's styles, which it cannot do after this pass.
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        for (const chunk of Object.values(bundle).filter((file) => file.type === "chunk")) {
          const { code, errors } = minifySync(chunk.fileName, chunk.code, {
            module: true,
            compress: { target },
          });
          chunk.code = errors[0] ? this.error(errors[0].message) : code;
        }
      },
    },
  };
}
