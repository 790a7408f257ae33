package whatsapp

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"beckon/internal/lazyregexp"
)

// The JSON on a card is read up to this size, and to this many levels.
const (
	maxWidgetBytes = 256 << 10
	maxWidgetDepth = 8
)

// widget is a part of a card that comes as JSON: a native flow's button, or a section of an answer by Meta AI.
// WhatsApp publishes no schema for those. Only keys that are known to be shown are read, because others hold tokens.
type widget struct {
	Header      string `json:"header"`
	Title       string `json:"title"`
	Subtitle    string `json:"subtitle"`
	Name        string `json:"name"`
	Text        string `json:"text"`
	Description string `json:"description"`
	Price       string `json:"price"`
	Formula     string `json:"latex_expression"`

	DisplayText string `json:"display_text"`
	DisplayName string `json:"display_name"`
	FlowLabel   string `json:"flow_cta"`
	URL         string `json:"url"`
	SourceURL   string `json:"source_url"`
	ProductURL  string `json:"product_url"`
	PhoneNumber string `json:"phone_number"`
	CopyCode    string `json:"copy_code"`

	Currency string `json:"currency"`
	Total    struct {
		Value  float64 `json:"value"`
		Offset float64 `json:"offset"`
	} `json:"total_amount"`
	Cells []string `json:"cells"`
	Code  []struct {
		Content string `json:"content"`
	} `json:"code_blocks"`

	ViewModel  *widget   `json:"view_model"`
	Primitive  *widget   `json:"primitive"`
	Metadata   *widget   `json:"metadata"`
	Order      *widget   `json:"order"`
	Offer      *widget   `json:"limited_time_offer"`
	Sections   []*widget `json:"sections"`
	Primitives []*widget `json:"primitives"`
	Rows       []*widget `json:"rows"`
	Items      []*widget `json:"items"`
	Entities   []*widget `json:"inline_entities"`
	Sources    []*widget `json:"sources"`
}

// describeWidget returns the words and links in a card's JSON.
func describeWidget(encoded []byte) string {
	if len(encoded) > maxWidgetBytes {
		return "(a part that is too large to open)"
	}
	var root widget
	// A value of an unexpected type is skipped and the others are still read. Broken JSON leaves root empty.
	_ = json.Unmarshal(encoded, &root)
	return root.describe(maxWidgetDepth)
}

// entityMark is what Meta AI writes around the words of a link or a citation, such as {{IE_0}} and {{/IE_0}}.
var entityMark = lazyregexp.New(`\{\{/?\w+\}\}`)

func (w *widget) describe(levelsLeft int) string {
	if w == nil || levelsLeft == 0 {
		return ""
	}
	text := w.Text
	if len(w.Entities) > 0 {
		text = entityMark.ReplaceAllString(text, "")
	}
	var code strings.Builder
	for _, block := range w.Code {
		code.WriteString(block.Content)
	}
	label := cmp.Or(w.DisplayText, w.DisplayName, w.FlowLabel)
	target := joinNonEmpty(" ", []string{cmp.Or(w.URL, w.SourceURL, w.ProductURL), w.PhoneNumber, w.CopyCode})
	lines := []string{
		w.Header, w.Title, w.Subtitle, w.Name, text, w.Description, w.Price, w.Formula, tableRow(w.Cells),
		code.String(), describeButton(label, target), price(w.Total.Value/max(w.Total.Offset, 1), w.Currency),
	}
	children := slices.Concat([]*widget{w.ViewModel, w.Primitive, w.Metadata, w.Order, w.Offer},
		w.Sections, w.Primitives, w.Rows, w.Items, w.Entities, w.Sources)
	for _, child := range children {
		lines = append(lines, child.describe(levelsLeft-1))
	}
	return joinLines(lines...)
}

func tableRow(cells []string) string { return strings.Join(cells, " | ") }
