/** How to name the modifier of a shortcut. Both Ctrl and Cmd work everywhere. */
export const COMMAND_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
