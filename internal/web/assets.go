package web

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"strings"

	"beckon/internal/model"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/*.css
	styleFiles embed.FS
	//go:embed assets/style.css
	baseStyle string
	//go:embed assets/morph.js
	morphScript string
	//go:embed assets/session.js
	sessionScript string
	//go:embed assets/live.js
	liveScript string
	//go:embed assets/forms.js
	formsScript string
	//go:embed assets/filter.js
	filterScript string
	//go:embed assets/events.js
	eventsScript string
)

// assets holds the templates, and the style and script that each page includes. The content security policies
// allow only that style and script, by their hashes, so nothing that a member writes can run.
type assets struct {
	templates   *template.Template
	Style       template.CSS
	Script      template.JS
	SavedPolicy string
	livePolicy  string
}

func loadAssets() assets {
	functions := template.FuncMap{
		"count":      formatCount,
		"dollars":    model.FormatDollars,
		"wait":       formatWait,
		"moment":     formatMoment,
		"direction":  textDirection,
		"tone":       decisionTone,
		"pollMeters": pollMeters,
	}
	style := joinStyles()
	script := morphScript + sessionScript + liveScript + formsScript + filterScript + eventsScript
	commonPolicy := closedPolicy + "; img-src data:; style-src " + hashSource(style)
	return assets{
		templates:   template.Must(template.New("").Funcs(functions).ParseFS(templateFiles, "assets/*.html")),
		Style:       template.CSS(style),
		Script:      template.JS(script),
		SavedPolicy: commonPolicy + "; form-action 'none'",
		livePolicy: commonPolicy + "; script-src " + hashSource(script) +
			"; connect-src 'self'; form-action 'self'; frame-ancestors 'none'",
	}
}

// joinStyles returns every style sheet, with style.css first so that the others can override it.
func joinStyles() string {
	var style strings.Builder
	style.WriteString(baseStyle)
	files, _ := styleFiles.ReadDir("assets") // Reading embedded files can't fail.
	for _, file := range files {
		if file.Name() != "style.css" {
			sheet, _ := styleFiles.ReadFile("assets/" + file.Name())
			style.Write(sheet)
		}
	}
	return style.String()
}

// hashSource returns the words by which a content security policy allows exactly this content.
func hashSource(content string) string {
	hash := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

// loadedAssets returns the assets, and loads them on first use, since most bots run for days without a visitor.
func (s *Server) loadedAssets() assets {
	s.assetsOnce.Do(func() { s.assets = loadAssets() })
	return s.assets
}
