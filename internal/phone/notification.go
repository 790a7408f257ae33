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
	errNotJSON = errors.New("the body is not one JSON object; escape quotes and newlines, or send the bare text as text/plain with ?title=")
	errFields  = errors.New("the fields are text, then title or both group and sender, and optionally time and id; each may come once")
	errNotUTF8 = errors.New("send UTF-8")
)

// notification is a request's fields, as they were sent.
type notification struct {
	title, group, sender, text, time, id string
	given                                []string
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
		return notification{}, refuse(http.StatusRequestTimeout, chat.BadSchema, "the body did not arrive whole; send it again")
	}
	var p notification
	if err := p.decode(request.Header.Get("Content-Type"), request.URL.RawQuery, body); err != nil {
		return notification{}, filtered(chat.BadSchema, err.Error())
	}
	return p, nil
}

func (p *notification) decode(contentType, query string, body []byte) (err error) {
	switch mediaType, _, _ := mime.ParseMediaType(contentType); {
	case !utf8.Valid(body):
		return errNotUTF8
	case mediaType == "text/plain":
		err = p.decodePlain(query, body)
	case mediaType != "application/json":
		return errors.New("set Content-Type to text/plain or application/json")
	case query != "":
		return errors.New("with JSON, put every field in the body and none in the URL")
	default:
		err = p.decodeJSON(body)
	}
	if err == nil && (!p.has("text") || p.has("group") != p.has("sender") || p.has("title") == p.has("group")) {
		return errFields
	}
	return err
}

func (p *notification) decodePlain(query string, body []byte) error {
	// Android's encoders may leave a semicolon as it is, which ParseQuery refuses.
	values, err := url.ParseQuery(strings.ReplaceAll(query, ";", "%3B"))
	if err != nil {
		return errors.New("the URL is not encoded, or holds an unset variable; put the title in the app's field for query parameters")
	}
	for name, repeats := range values {
		for _, value := range repeats {
			if err := p.set(name, value); err != nil {
				return err
			}
		}
	}
	return p.set("text", string(body))
}

// decodeJSON goes token by token to see repeated keys. With an app that doesn't escape quotes,
// a member could otherwise write a second "sender" into their message.
func (p *notification) decodeJSON(body []byte) error {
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
		value, ok := token.(string)
		if number, isNumber := token.(json.Number); (name == "time" || name == "id") && (isNumber || token == nil) {
			value, ok = number.String(), true
		}
		if !ok {
			return errors.New("every value is a string, though time and id may be numbers")
		}
		if err := p.set(name, value); err != nil {
			return err
		}
	}
	return nil
}

func (p *notification) has(name string) bool { return slices.Contains(p.given, name) }

func (p *notification) set(name, value string) error {
	field := map[string]*string{"title": &p.title, "group": &p.group, "sender": &p.sender, "text": &p.text, "time": &p.time, "id": &p.id}[name]
	switch {
	case field == nil || p.has(name):
		return errFields
	case !utf8.ValidString(value):
		return errNotUTF8
	case name != "text" && utf8.RuneCountInString(value) > maxFieldChars:
		return fmt.Errorf("the %s may have %d characters", name, maxFieldChars)
	}
	*field, p.given = value, append(p.given, name)
	return nil
}
