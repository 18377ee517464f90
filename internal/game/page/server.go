//go:build !js

package page

import (
	"context"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"time"
)

//go:embed static
var static embed.FS

// Limits of a request.
const (
	maxWork    = 10 * time.Second
	maxRunning = 4
)

// Serve answers requests on a loopback listener until ctx is done.
//
// The server reads no files, and runs neither commands nor solutions. It refuses a request whose Host is not 127.0.0.1
// or localhost, or whose Origin is not its own. It answers 503 to a call while four others are
// running.
func Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:        newServer(),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    maxWork + 5*time.Second,
		WriteTimeout:   3 * maxWork,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 16 << 10,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	return server.Serve(listener)
}

type server struct {
	routes  *http.ServeMux
	running chan struct{}
	page    Page
}

func newServer() *server {
	s := &server{routes: http.NewServeMux(), running: make(chan struct{}, maxRunning), page: Page{Work: maxWork}}
	files, _ := fs.Sub(static, "static") // The name is valid.
	s.routes.Handle("GET /", http.FileServerFS(files))
	s.routes.HandleFunc("POST /api/{name}", s.call)
	return s
}

// ServeHTTP turns away what another site could send, directly or by pointing a
// name of its own at this machine.
func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	policy := "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	if r.URL.Path == "/sandbox.html" { // The rest of its policy is in the file, for the page without a server.
		policy = "frame-ancestors 'self'"
	}
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store")
	host, _, _ := strings.Cut(r.Host, ":")
	origin := r.Header.Values("Origin")
	switch {
	case host != "127.0.0.1" && host != "localhost":
		send(w, refusal(http.StatusForbidden, "", "this server answers only as 127.0.0.1 or localhost"))
	case len(origin) > 1 || len(origin) == 1 && origin[0] != "http://"+r.Host:
		send(w, refusal(http.StatusForbidden, "", "this server answers only its own page"))
	default:
		s.routes.ServeHTTP(w, r)
	}
}

func send(w http.ResponseWriter, a Answer) {
	w.Header().Set("Content-Type", a.Type)
	if a.File != "" {
		w.Header().Set("Content-Disposition", "attachment; filename="+a.File)
	}
	w.WriteHeader(a.Status)
	w.Write(a.Body)
}

func (s *server) call(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(io.LimitReader(r.Body, maxRequest+1)) // A body that is cut short is refused as JSON.
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
		send(w, s.page.Call(r.Context(), r.PathValue("name"), body))
	default:
		send(w, refusal(http.StatusServiceUnavailable, "", fmt.Sprintf("the server is busy with %d other requests; try again", maxRunning)))
	}
}
