import { z } from "zod";

// Zod would otherwise try `new Function` as each schema is made, which the Content-Security-Policy reports.
z.config({ jitless: true });
