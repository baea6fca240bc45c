import type { Page } from "../format.ts";

export const pages: Page[] = [];
