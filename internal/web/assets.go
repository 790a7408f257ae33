package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/http"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/style.css
	style string
	//go:embed assets/live.js
	script string
)

// assets is the templates, and the style and script that a page carries within it. The policies allow
// those two by their hashes, and so nothing that a member could write.
type assets struct {
	templates   *template.Template
	Style       template.CSS
	Script      template.JS
	SavedPolicy string
	livePolicy  string
}

func loadAssets() assets {
	styled := closedPolicy + "; img-src data:; style-src " + hashSource(style)
	return assets{
		templates: template.Must(template.New("").Funcs(template.FuncMap{
			"count": formatCount, "dollars": formatDollars, "wait": formatWait, "moment": formatMoment, "direction": textDirection,
			"tone": decisionTone, "pollMeters": pollMeters,
		}).ParseFS(templateFiles, "assets/*.html")),
		Style: template.CSS(style), Script: template.JS(script),
		SavedPolicy: styled + "; form-action 'none'",
		livePolicy:  styled + "; script-src " + hashSource(script) + "; connect-src 'self'; form-action 'self'; frame-ancestors 'none'",
	}
}

func hashSource(content string) string {
	hash := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

// loadedAssets loads the assets for the first page, since most bots idle for days without a visitor.
func (s *Server) loadedAssets() assets {
	s.assetsOnce.Do(func() { s.assets = loadAssets() })
	return s.assets
}

func (p page) render() ([]byte, error) {
	var html bytes.Buffer
	if err := p.templates.ExecuteTemplate(&html, "page.html", p); err != nil {
		return nil, fmt.Errorf("render the page: %w", err)
	}
	return html.Bytes(), nil
}

// send answers with a live page.
func (p page) send(w http.ResponseWriter, status int) error {
	html, err := p.render()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", p.livePolicy)
	w.WriteHeader(status)
	_, _ = w.Write(html) // It fails only if the visitor has gone.
	return nil
}
