/** Hosts limit the number of files, so the sites of a long list share these for the lists of their pages. */
export const DETAILS_FILES = 1000;
