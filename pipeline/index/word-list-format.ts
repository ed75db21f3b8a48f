export type AnalysisFacts = Record<string, unknown>;
