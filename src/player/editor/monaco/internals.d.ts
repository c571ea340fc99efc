// Parts of Monaco that ship without types.
declare module "monaco-editor/internal/common/initialize" {
  export function initialize(create: () => object): void;
}

declare module "monaco-editor/languages/definitions/typescript/typescript" {
  export const conf: import("monaco-editor/editor").languages.LanguageConfiguration;
}
