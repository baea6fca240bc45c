// Stores a large experiment, which takes too long for the page to do between two frames.

import { putSlots } from "../../storage/database.ts";
import { serve } from "./serve.ts";

serve({ putSlots });
