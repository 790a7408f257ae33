// Package prompts fills in the templates from which a model's prompts are made.
package prompts

import (
	"fmt"
	"io/fs"
	"strings"
	"text/template"
)

// Fill executes the template prompts/NAME among a package's embedded files.
func Fill[Data any](files fs.FS, name string, data Data) (string, error) {
	parsed, err := template.ParseFS(files, "prompts/"+name)
	if err != nil {
		return "", fmt.Errorf("read the prompt: %w", err)
	}
	var filled strings.Builder
	if err := parsed.Execute(&filled, data); err != nil {
		return "", fmt.Errorf("fill in the prompt: %w", err)
	}
	return filled.String(), nil
}
