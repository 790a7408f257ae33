package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestASlowRequestOutlastsTheServersLimits(t *testing.T) {
	const usualLimit = 200 * time.Millisecond
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := allowSlowRequest(w, time.Minute); err != nil {
			t.Error(err)
		}
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	}))
	server.Config.ReadTimeout, server.Config.WriteTimeout = usualLimit, usualLimit
	server.Start()
	defer server.Close()
	upload, uploader := io.Pipe()
	time.AfterFunc(3*usualLimit, func() {
		_, err := io.WriteString(uploader, "late")
		uploader.CloseWithError(err)
	})
	response, err := server.Client().Post(server.URL, "text/plain", upload)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if echo, err := io.ReadAll(response.Body); string(echo) != "late" {
		t.Errorf("got %q, %v", echo, err)
	}
}
