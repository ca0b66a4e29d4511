// The least that a Probot app can do with an issue: it verifies and parses the
// delivery, and stores nothing.
import { run } from "probot";

let seen = 0;
await run((app) => app.on("issues.opened", (context) => void (seen += context.payload.issue.number)));
