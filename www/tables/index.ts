// The tables that come with the lab. Links name them by these keys and number their columns, so neither
// a key nor a file may change.

import credits from "./credits.json" with { type: "json" };

export interface BuiltInTable {
  name: string;
  about: string;
  credit: string;
  load(): Promise<{ default: string }>;
}

export const BUILT_IN_TABLES: Record<string, BuiltInTable> = {
  penguins: {
    name: "Penguins",
    about: "Predict which of three species. 344 rows.",
    credit: credits.penguins.by,
    load: () => import("./penguins.csv?raw"),
  },
  titanic: {
    name: "Titanic",
    about: "Who survived? 891 rows, with gaps.",
    credit: credits.titanic.by,
    load: () => import("./titanic.csv?raw"),
  },
  thyroid: {
    name: "Thyroid",
    about: "Find the 5% who are ill. 3,163 rows.",
    credit: credits.thyroid.by,
    load: () => import("./thyroid.csv?raw"),
  },
  concrete: {
    name: "Concrete",
    about: "Predict a number: its strength. 1,030 rows.",
    credit: credits.concrete.by,
    load: () => import("./concrete.csv?raw"),
  },
};
