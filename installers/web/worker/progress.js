// Tells every open page how the start is going.
const pages = new BroadcastChannel(registration.scope);

const WORDS = {
  downloading: "Downloading. This happens only once.",
  starting: "Starting Bunco Night…",
  opening: "Opening your parties…",
  ready: "Ready",
};

// `done` runs from 0 to 1 within a stage.
export const report = (stage, done = 0) => pages.postMessage({ stage, done, text: WORDS[stage] });

export function reportFailure(stage, error) {
  console.error(error);
  const cause = String(error.message).trim().split("\n").pop();
  pages.postMessage({ stage, failure: error.name, text: `Bunco Night could not start: ${cause}` });
}
