/** The dialogs that open over the table. */
export type Sheet = "menu" | "hands" | "tournament";
