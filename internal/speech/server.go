package speech

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"time"

	"beckon/internal/config"
)

const connectTimeout = 10 * time.Second

var errNoTranscript = errors.New("speech.transcribe_url sent something other than a transcript; " +
	"check that it is OpenAI-compatible and ends in /v1")

// request is one request to an OpenAI-compatible server.
type request struct {
	engine config.Engine
	// settingPrefix is how the keys of the engine's settings begin, such as "speech.speak".
	settingPrefix string
	path          string
	contentType   string
	body          []byte
	limit         int64
}

// transcriptionForm returns the multipart form that asks a server for a transcript.
func transcriptionForm(engine config.Engine, heard sound, languages []string) (contentType string, body []byte) {
	// Writing to memory can't fail.
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	_ = form.WriteField("model", engine.Model)
	_ = form.WriteField("response_format", "json")
	// This model takes all the languages that may be spoken, and must not be sent the other field too.
	if strings.HasPrefix(engine.Model, config.OpenAITranscriber) {
		for _, language := range languages {
			_ = form.WriteField("languages[]", language)
		}
	} else if language := languageFor(languages, heard.duration()); language != "" {
		_ = form.WriteField("language", language)
	}
	file, _ := form.CreateFormFile("file", "voice.wav")
	_, _ = file.Write(heard.wav())
	_ = form.Close()
	return form.FormDataContentType(), buffer.Bytes()
}

func transcribeOnServer(ctx context.Context, engine config.Engine, heard sound, languages []string) (string, error) {
	contentType, body := transcriptionForm(engine, heard, languages)
	response, err := request{
		engine: engine, settingPrefix: "speech.transcribe", path: "audio/transcriptions",
		contentType: contentType, body: body, limit: maxTranscriptBytes,
	}.post(ctx)
	if err != nil {
		return "", err
	}
	var transcript struct {
		Text *string `json:"text"`
	}
	if err := json.Unmarshal(response, &transcript); err != nil {
		return "", errNoTranscript
	}
	if transcript.Text == nil {
		return "", errNoTranscript
	}
	return *transcript.Text, nil
}

func speakOnServer(ctx context.Context, engine config.Engine, text, voice string) ([]byte, error) {
	body, err := json.Marshal(struct {
		Model string `json:"model"`
		Voice string `json:"voice"`
		Input string `json:"input"`
	}{engine.Model, voice, text})
	if err != nil {
		return nil, fmt.Errorf("encode the request: %w", err)
	}
	return request{
		engine: engine, settingPrefix: "speech.speak", path: "audio/speech",
		contentType: "application/json", body: body, limit: maxSpokenBytes,
	}.post(ctx)
}

// post sends the request and returns the body of a successful response.
func (r request) post(ctx context.Context) ([]byte, error) {
	response, err := r.send(ctx)
	if err != nil {
		return nil, r.connectionError(ctx, err)
	}
	defer response.Body.Close()
	if status := response.StatusCode; status != http.StatusOK {
		return nil, fmt.Errorf("%s_url answered HTTP %d; %s", r.settingPrefix, status, r.remedy(status))
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, r.limit+1))
	if err != nil {
		return nil, r.connectionError(ctx, err)
	}
	if int64(len(body)) > r.limit {
		return nil, fmt.Errorf("%s_url sent more than %d KiB; check the address", r.settingPrefix, r.limit>>10)
	}
	return body, nil
}

// connectionError explains a failed connection. It doesn't wrap the cause, because that quotes the URL,
// which may hold a password.
func (r request) connectionError(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("%s_url %w", r.settingPrefix, context.Cause(ctx))
	}
	if errors.Is(cause, syscall.EHOSTUNREACH) {
		return fmt.Errorf("%s_url has no route to it; check the network, and on a Mac allow Beckon under "+
			"System Settings > Privacy & Security > Local Network", r.settingPrefix)
	}
	return fmt.Errorf("%s_url could not be reached, or broke off; "+
		"check that the server runs, the network and its certificate", r.settingPrefix)
}

func (r request) send(ctx context.Context) (*http.Response, error) {
	address, err := url.JoinPath(r.engine.URL, r.path)
	if err != nil {
		return nil, err
	}
	httpRequest, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	httpRequest.Header.Set("Content-Type", r.contentType)
	httpRequest.Header.Set("User-Agent", "beckon")
	if r.engine.APIKey != "" {
		httpRequest.Header.Set("Authorization", "Bearer "+r.engine.APIKey)
	}
	client := http.Client{
		Transport: &http.Transport{
			DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
			TLSHandshakeTimeout: connectTimeout,
			DisableKeepAlives:   true,
		},
		// A redirect would take the key and a member's voice to an address that the owner never chose.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return client.Do(httpRequest)
}

// remedy says what the owner can do about an HTTP status.
func (r request) remedy(status int) string {
	switch {
	case status < http.StatusBadRequest:
		return "set it to the server's final address"
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return "put a valid key in a file, and name that in " + r.settingPrefix + "_key_file"
	case status == http.StatusPaymentRequired, status == http.StatusTooManyRequests:
		return "wait, or check the account's credit and limits"
	case status == http.StatusRequestEntityTooLarge:
		return "lower speech.max_duration or max_reply_chars"
	case status >= http.StatusInternalServerError:
		return "try again later, or see the server's log"
	}
	return "check that it ends in /v1, and that the server knows " + r.settingPrefix + "_model and any voice"
}
