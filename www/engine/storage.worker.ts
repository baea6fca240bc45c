// Stores a large experiment, which takes too long for the page to do between two frames.

import { putSlots } from "./database.ts";
import { serve } from "./worker/serve.ts";

serve({ putSlots });
