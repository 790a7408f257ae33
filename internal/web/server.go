// Package web serves the dashboard, the health check and the metrics.
package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/importing"
	"beckon/internal/library"
	"beckon/internal/recall"
	"beckon/internal/setup"
	"beckon/internal/store"
)

const (
	maxHeaderBytes = 64 << 10
	readTimeout    = 10 * time.Second
	writeTimeout   = time.Minute
	stopTimeout    = 2 * time.Second
)

// Server shows one data folder, whether or not the bot runs in this process.
type Server struct {
	Home     config.Home
	DB       *store.DB
	Settings *config.Live
	Recall   *recall.Recaller
	Log      *slog.Logger
	// Running reports whether a bot holds the data folder.
	Running func() (bool, error)
	// SettingsError is what is wrong with the settings' files, or nil. It tells of the edits that
	// Settings.Current has seen.
	SettingsError func() error
	// ProbeStorage is the reason why a message could not be stored now, or nil.
	ProbeStorage func(context.Context) error
	// Tidy erases what is overdue. It is called before a page is read while no bot runs.
	Tidy func(context.Context) error
	// Library reads and stores documents. It has the secrets of the model that the settings name now.
	Library func() library.Library
	// WakeWorkers tells a running bot that a reminder has changed, or that there is erased text to scrub.
	WakeWorkers func()
	// LockImport keeps other processes from importing until it is released.
	LockImport func(context.Context) (release func(), err error)
	// Asker answers the questions that are typed on the page.
	Asker Asker
	// PhoneListener tells where this process receives a phone's notifications.
	PhoneListener func() PhoneListener
	// Model, Voice and Downloader do the set-up's steps for the model and for voice.
	Model      setup.ModelStep
	Voice      setup.VoiceStep
	Downloader *setup.Downloader
	// Pairer links a number. It is nil unless this process has the link and can wait for the set-up.
	Pairer *setup.Pairer

	// asking is held while a question from the page is answered.
	asking       sync.Mutex
	shownAnswers shownAnswers

	imports importing.Background

	assetsOnce sync.Once
	assets     assets
}

// Serve answers until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer s.imports.Close()
	server := &http.Server{
		Handler:        s.Handler(),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    readTimeout,
		WriteTimeout:   writeTimeout,
		IdleTimeout:    writeTimeout,
		ErrorLog:       slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(fmt.Errorf("serve the dashboard: %w", err), server.Close())
	case <-ctx.Done():
	}
	// A browser opens spare connections, which Shutdown alone would wait for.
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if err := server.Shutdown(stopping); err != nil {
		return server.Close()
	}
	return nil
}

// Handler returns the handler for all routes, each behind its checks of the host and the session.
func (s *Server) Handler() http.Handler {
	listen := s.Settings.Current().Dashboard.Listen
	mux := http.NewServeMux()
	for _, route := range s.signedInRoutes() {
		mux.Handle(route.pattern, s.reportErrors(requireOwnHost(listen, s.requireSignIn(route.handle))))
	}
	for _, route := range s.setupRoutes() {
		mux.Handle(route.pattern, s.reportErrors(requireOwnHost(listen, s.requireSetupSession(route.handle))))
	}
	mux.Handle("POST /session", s.reportErrors(requireOwnHost(listen, s.handleSetupLink)))
	mux.Handle("GET /healthz", s.reportErrors(requireOwnHostOnLoopback(listen, s.handleHealth)))
	mux.Handle("GET /metrics", s.reportErrors(requireOwnHostOnLoopback(listen, s.handleMetrics)))
	return withHeaders(mux)
}

// handler answers a request. If it returns an error, it has written nothing.
type handler func(http.ResponseWriter, *http.Request) error

// refusal is an error that the visitor may read.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

// reportErrors turns a handler's error into a response. The visitor reads a refusal, and any other error
// goes only to the log.
func (s *Server) reportErrors(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := handle(w, r)
		if refused, ok := errors.AsType[refusal](err); ok {
			http.Error(w, refused.text, refused.status)
			return
		}
		if err != nil {
			if r.Context().Err() == nil {
				// The route's pattern is logged and not the URL, which can hold the token or a search.
				s.Log.Error("the dashboard failed", "route", r.Pattern, "error", err)
			}
			http.Error(w, "Beckon could not do that. Its log says why.", http.StatusInternalServerError)
		}
	}
}

// storageError probes the storage, and waits for it no longer than the health check does.
func (s *Server) storageError(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	return s.ProbeStorage(ctx)
}

func (s *Server) readStatus(ctx context.Context, settings *config.Settings) (control.Status, error) {
	running, err := s.Running()
	if err != nil {
		return control.Status{}, err
	}
	status, err := control.ReadStatus(ctx, s.DB.Reader, settings, running)
	if err != nil {
		return control.Status{}, err
	}
	status.SettingUp, err = setup.IsAwaited(s.Home)
	return status, err
}
