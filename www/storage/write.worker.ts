// Stores a large experiment, which takes too long for the page to do between two frames.

import { serve } from "../workers/serve.ts";
import { putExperiment } from "./database.ts";

serve({ putExperiment });
