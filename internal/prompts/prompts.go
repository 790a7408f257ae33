// Package prompts fills in the templates from which a model's prompts are made.
package prompts

import (
	"embed"
	"fmt"
	"strings"
	"sync"
	"text/template"
)

// Fill executes the template prompts/NAME among a package's embedded files.
func Fill[Data any](files embed.FS, name string, data Data) (string, error) {
	return FillFrom(new(Parsed), files, name, data)
}

// Parsed keeps the templates of one package once they are parsed, which takes longer than filling them in. Its zero
// value is ready for use.
type Parsed struct {
	mu     sync.Mutex
	byName map[string]*template.Template
}

// FillFrom is Fill for a template that is used often.
func FillFrom[Data any](parsed *Parsed, files embed.FS, name string, data Data) (string, error) {
	found, err := parsed.template(files, name)
	if err != nil {
		return "", fmt.Errorf("read the prompt: %w", err)
	}
	var filled strings.Builder
	if err := found.Execute(&filled, data); err != nil {
		return "", fmt.Errorf("fill in the prompt: %w", err)
	}
	return filled.String(), nil
}

func (p *Parsed) template(files embed.FS, name string) (*template.Template, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if found, isParsed := p.byName[name]; isParsed {
		return found, nil
	}
	found, err := template.ParseFS(files, "prompts/"+name)
	if err != nil {
		return nil, err
	}
	if p.byName == nil {
		p.byName = map[string]*template.Template{}
	}
	p.byName[name] = found
	return found, nil
}
