// uPlot throws as it loads if the browser's language is no valid tag, as under the POSIX locale ("C").
// The page is in American English either way.
Object.defineProperty(navigator, "language", { value: "en-US" });
