package web

import (
	"bytes"
	"fmt"
	"html/template"
	"net/http"
	"strings"
)

// page is the data of one page's template. Any struct that embeds frame is one.
type page interface {
	ownFrame() frame
}

func (f frame) ownFrame() frame { return f }

// sendPage answers with the named template inside the page's frame. The status is 200, or 422 for a page that
// shows a refused form.
func sendPage(w http.ResponseWriter, status int, name string, p page) error {
	content, err := renderContent(name, p)
	if err != nil {
		return err
	}
	return p.ownFrame().sendAround(w, status, content)
}

func renderContent(name string, p page) (template.HTML, error) {
	var html strings.Builder
	if err := p.ownFrame().templates.ExecuteTemplate(&html, name, p); err != nil {
		return "", fmt.Errorf("render %s: %w", name, err)
	}
	return template.HTML(html.String()), nil
}

// renderAround makes a whole document. Without content, the frame says why there is no group to show.
func (f frame) renderAround(content template.HTML) ([]byte, error) {
	document := struct {
		frame
		Sections []section
		Content  template.HTML
	}{f, sections(), content}
	var html bytes.Buffer
	if err := f.templates.ExecuteTemplate(&html, "frame.html", document); err != nil {
		return nil, fmt.Errorf("render the frame: %w", err)
	}
	return html.Bytes(), nil
}

func (f frame) sendAround(w http.ResponseWriter, status int, content template.HTML) error {
	html, err := f.renderAround(content)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", f.livePolicy)
	w.WriteHeader(status)
	_, _ = w.Write(html) // It fails only if the visitor has gone.
	return nil
}
