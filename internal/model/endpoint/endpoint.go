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
	dialer := &net.Dialer{Timeout: connectTimeout}
	client := &http.Client{
		Transport: &http.Transport{
			DialContext:         dialer.DialContext,
			TLSHandshakeTimeout: connectTimeout,
			IdleConnTimeout:     time.Minute,
		},
		// A redirect would take the key and the chat to an address that the owner never chose.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &Client{base: baseURL, key: key, header: header, http: client}
}

// Post sends a request and decodes the response. It fails as model.Backend's Complete does.
func Post[Response, Request any](ctx context.Context, c *Client, path string, request Request) (Response, error) {
	return PostAndInspect(ctx, c, path, request, noInspection[Response])
}

// PostAndInspect is Post for an API that can report a failure deep inside a response with status 200.
// inspect is given every such response, also one that is then tried again, and returns the failure that it holds.
func PostAndInspect[Response, Request any](
	ctx context.Context, c *Client, path string, request Request, inspect func(Response) ReportedError,
) (Response, error) {
	body, err := json.Marshal(request)
	if err != nil {
		var none Response
		return none, fmt.Errorf("encode the request: %w", err)
	}
	return exchange(ctx, c, http.MethodPost, path, body, inspect)
}

// Get is Post for a request without a body.
func Get[Response any](ctx context.Context, c *Client, path string) (Response, error) {
	return exchange(ctx, c, http.MethodGet, path, nil, noInspection[Response])
}

func noInspection[Response any](Response) ReportedError { return ReportedError{} }

// exchange sends a request, with retries, and decodes the first response that holds no error.
func exchange[Response any](
	ctx context.Context, c *Client, method, path string, body []byte, inspect func(Response) ReportedError,
) (Response, error) {
	var accepted Response
	err := retry(ctx, func() *failure {
		answer, header, failed := c.send(ctx, method, path, body)
		if failed != nil {
			return failed
		}
		var response Response
		if err := json.Unmarshal(answer, &response); err != nil {
			return &failure{err: Malformed()}
		}
		reported := inspect(response)
		if !reported.Exists() {
			reported = topLevelError(answer)
		}
		if reported.Exists() {
			return c.explainStatus(reported.status, header, reported.body)
		}
		accepted = response
		return nil
	})
	return accepted, err
}

// send makes one attempt, and returns the body and the headers of a response with status 200.
func (c *Client) send(ctx context.Context, method, path string, body []byte) ([]byte, http.Header, *failure) {
	request, err := c.newRequest(ctx, method, path, body)
	if err != nil {
		return nil, nil, unreachable(err)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, nil, unreachable(err)
	}
	defer response.Body.Close()

	limited := io.LimitReader(response.Body, maxResponseBytes+1)
	if response.StatusCode != http.StatusOK {
		errorBody, _ := io.ReadAll(limited) // The status explains the failure even if the body is incomplete.
		return nil, nil, c.explainStatus(response.StatusCode, response.Header, errorBody)
	}
	answer, err := io.ReadAll(limited)
	if err != nil {
		return nil, nil, brokenOff()
	}
	if len(answer) > maxResponseBytes {
		return nil, nil, oversized()
	}
	return answer, response.Header, nil
}

func (c *Client) newRequest(ctx context.Context, method, path string, body []byte) (*http.Request, error) {
	address, err := url.JoinPath(c.base, path)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	maps.Copy(request.Header, c.header)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "beckon")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	return request, nil
}

// Secrets are the key and any password in the URL.
func (c *Client) Secrets() []string {
	var secrets []string
	if c.key != "" {
		secrets = append(secrets, c.key)
	}
	parsed, err := url.Parse(c.base)
	if err != nil {
		return secrets
	}
	if password, _ := parsed.User.Password(); password != "" {
		secrets = append(secrets, password)
	}
	return secrets
}

// Close drops the connections that are kept for the next request.
func (c *Client) Close() error {
	c.http.CloseIdleConnections()
	return nil
}
