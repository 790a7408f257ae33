package phone

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"beckon/internal/chat"
)

const (
	messagePath  = "/v1/message"
	maxBodyBytes = 64 << 10
	// maxFieldChars bounds every field but the text.
	maxFieldChars = 512
)

var (
	errNotJSON = errors.New("the body is not one JSON object; " +
		"escape quotes and newlines, or send the bare text as text/plain with ?title=")
	errFields = errors.New("the fields are text, then title or both group and sender, " +
		"and optionally time and id; each may come once")
	errNotUTF8 = errors.New("send UTF-8")
)

// notification is a request's fields, as they were sent.
type notification struct {
	title, group, sender, text, time, id string
	// given names the fields that were sent, even if empty.
	given []string
}

func readNotification(request *http.Request) (notification, *outcome) {
	switch {
	case request.URL.Path != messagePath:
		return notification{}, refuse(http.StatusNotFound, chat.BadSchema, "post to "+messagePath)
	case request.Method != http.MethodPost:
		return notification{}, refuse(http.StatusMethodNotAllowed, chat.BadSchema, "use the method POST")
	}
	body, err := io.ReadAll(io.LimitReader(request.Body, maxBodyBytes+1))
	if len(body) > maxBodyBytes {
		return notification{}, refuse(http.StatusRequestEntityTooLarge, chat.TooLarge,
			fmt.Sprintf("the body may have %d bytes", maxBodyBytes))
	}
	if err != nil {
		return notification{}, refuse(http.StatusRequestTimeout, chat.BadSchema,
			"the body did not arrive whole; send it again")
	}
	var n notification
	if err := n.decode(request.Header.Get("Content-Type"), request.URL.RawQuery, body); err != nil {
		return notification{}, filtered(chat.BadSchema, err.Error())
	}
	return n, nil
}

// decode fills in the fields, and checks that the required ones are there.
func (n *notification) decode(contentType, query string, body []byte) error {
	if err := n.decodeFields(contentType, query, body); err != nil {
		return err
	}
	hasOnlyTitle := n.has("title") && !n.has("group") && !n.has("sender")
	hasGroupAndSender := !n.has("title") && n.has("group") && n.has("sender")
	hasOrigin := hasOnlyTitle || hasGroupAndSender
	if !n.has("text") || !hasOrigin {
		return errFields
	}
	return nil
}

func (n *notification) decodeFields(contentType, query string, body []byte) error {
	if !utf8.Valid(body) {
		return errNotUTF8
	}
	mediaType, _, _ := mime.ParseMediaType(contentType)
	switch mediaType {
	case "text/plain":
		return n.decodePlain(query, body)
	case "application/json":
		if query != "" {
			return errors.New("with JSON, put every field in the body and none in the URL")
		}
		return n.decodeJSON(body)
	default:
		return errors.New("set Content-Type to text/plain or application/json")
	}
}

// decodePlain takes the body as the text, and the other fields from the URL's query.
func (n *notification) decodePlain(query string, body []byte) error {
	// Android's encoders may leave a semicolon as it is, which ParseQuery refuses.
	values, err := url.ParseQuery(strings.ReplaceAll(query, ";", "%3B"))
	if err != nil {
		return errors.New("the URL is not encoded, or holds an unset variable; " +
			"put the title in the app's field for query parameters")
	}
	for name, repeats := range values {
		for _, value := range repeats {
			if err := n.set(name, value); err != nil {
				return err
			}
		}
	}
	return n.set("text", string(body))
}

// decodeJSON goes token by token to see repeated keys. With an app that doesn't escape quotes,
// a member could otherwise write a second "sender" into their message.
func (n *notification) decodeJSON(body []byte) error {
	if !json.Valid(body) {
		return errNotJSON
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return errNotJSON
	}
	for decoder.More() {
		// The body is valid, so neither can fail.
		key, _ := decoder.Token()
		token, _ := decoder.Token()
		name, _ := key.(string)
		value, ok := fieldValue(name, token)
		if !ok {
			return errors.New("every value is a string, though time and id may be numbers")
		}
		if err := n.set(name, value); err != nil {
			return err
		}
	}
	return nil
}

// fieldValue returns a JSON value as text, and whether the field may have that type.
// Every field takes a string. The time and the id also take a number or null.
func fieldValue(name string, token json.Token) (string, bool) {
	takesNumber := name == "time" || name == "id"
	switch value := token.(type) {
	case string:
		return value, true
	case json.Number:
		return value.String(), takesNumber
	case nil:
		return "", takesNumber
	default:
		return "", false
	}
}

func (n *notification) has(name string) bool { return slices.Contains(n.given, name) }

func (n *notification) set(name, value string) error {
	fields := map[string]*string{
		"title": &n.title, "group": &n.group, "sender": &n.sender, "text": &n.text, "time": &n.time, "id": &n.id,
	}
	field := fields[name]
	switch {
	case field == nil || n.has(name):
		return errFields
	case !utf8.ValidString(value):
		return errNotUTF8
	case name != "text" && utf8.RuneCountInString(value) > maxFieldChars:
		return fmt.Errorf("the %s may have %d characters", name, maxFieldChars)
	}
	*field = value
	n.given = append(n.given, name)
	return nil
}
