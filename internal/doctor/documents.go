package doctor

import (
	"context"

	"beckon/internal/docreader"
	"beckon/internal/document"
)

// checkDocuments looks for pdftotext. Without it everything else works, so that is no warning.
func checkDocuments(_ context.Context, e *exam) []Finding {
	path, isInstalled := docreader.Reader{Environ: e.Environ}.FindPDFToText()
	if !isInstalled {
		return skipped("pdftotext was not found, so the bot can learn text, Markdown and .docx files, but no PDF. " +
			"To change that, " + document.InstallPDFReader + ".")
	}
	return passed("%s reads the PDFs that the bot is to learn.", path)
}
