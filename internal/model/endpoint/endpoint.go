// Package endpoint sends JSON requests to a model's server, for the back ends that speak HTTP.
package endpoint

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"time"
)

const (
	// Search results and fetched pages make a response far larger than its answer.
	maxResponseBytes = 8 << 20
	// Connecting gives up well before a call does, so that it is not mistaken for a slow model.
	connectTimeout = 10 * time.Second
)

// Client talks to one server. It takes nothing from the environment, not even a proxy.
type Client struct {
	base   string
	key    string
	header http.Header
	http   *http.Client
}

// New returns a client that sends header, and the key unless it is empty, with every request.
func New(baseURL, key string, header http.Header) *Client {
	return &Client{base: baseURL, key: key, header: header, http: &http.Client{
		Transport: &http.Transport{
			DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
			TLSHandshakeTimeout: connectTimeout,
			IdleConnTimeout:     time.Minute,
		},
		// A redirect would take the key and the chat to an address that the owner never chose.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Post sends a request and decodes the response. It fails as model.Backend's Complete does.
func Post[Response, Request any](ctx context.Context, c *Client, path string, request Request) (Response, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return *new(Response), fmt.Errorf("encode the request: %w", err)
	}
	return decode[Response](c.persist(ctx, http.MethodPost, path, body))
}

// Get is Post for a request without a body.
func Get[Response any](ctx context.Context, c *Client, path string) (Response, error) {
	return decode[Response](c.persist(ctx, http.MethodGet, path, nil))
}

func decode[Response any](body []byte, err error) (response Response, _ error) {
	if err == nil && json.Unmarshal(body, &response) != nil {
		return response, Malformed()
	}
	return response, err
}

// send makes one attempt.
func (c *Client) send(ctx context.Context, method, path string, body []byte) ([]byte, *failure) {
	address, err := url.JoinPath(c.base, path)
	if err != nil {
		return nil, unreachable(err)
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, unreachable(err)
	}
	maps.Copy(request.Header, c.header)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "beckon")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, unreachable(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxResponseBytes+1))
	switch {
	case response.StatusCode != http.StatusOK:
		return nil, rejected(response, answer)
	case err != nil:
		return nil, brokenOff()
	case len(answer) > maxResponseBytes:
		return nil, oversized()
	}
	return answer, nil
}

// Secrets are the key and any password in the URL.
func (c *Client) Secrets() []string {
	var secrets []string
	if c.key != "" {
		secrets = append(secrets, c.key)
	}
	if parsed, err := url.Parse(c.base); err == nil {
		if password, _ := parsed.User.Password(); password != "" {
			secrets = append(secrets, password)
		}
	}
	return secrets
}

// Close drops the connections that are kept for the next request.
func (c *Client) Close() error {
	c.http.CloseIdleConnections()
	return nil
}
