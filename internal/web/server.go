// Package web serves the explorer page and the calls behind it. The page holds no
// rules: every number and sentence on it comes from the library.
package web

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/hilo/hilo/internal/spec"
)

//go:embed static
var static embed.FS

// Limits of a request.
const (
	maxBody    = 256 << 10
	maxWork    = 10 * time.Second
	maxRunning = 4
)

// Serve answers requests on a loopback listener until ctx is done.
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
	work    time.Duration
	plans   cache
}

func newServer() *server {
	s := &server{routes: http.NewServeMux(), running: make(chan struct{}, maxRunning), work: maxWork}
	files, _ := fs.Sub(static, "static") // the name is valid
	s.routes.Handle("GET /", http.FileServerFS(files))
	for name, answer := range map[string]func(*call) (any, error){
		"play": play, "why": why, "branch": branch, "growth": growth, "download": download,
	} {
		s.routes.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) { s.call(w, r, answer) })
	}
	return s
}

// ServeHTTP turns away what another site could send, directly or by pointing a
// name of its own at this machine.
func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store")
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	switch origin := r.Header.Values("Origin"); {
	case host != "127.0.0.1" && host != "localhost":
		refuse(w, http.StatusForbidden, "", "this server answers only as 127.0.0.1 or localhost")
	case len(origin) > 1 || len(origin) == 1 && origin[0] != "http://"+r.Host:
		refuse(w, http.StatusForbidden, "", "this server answers only its own page")
	default:
		s.routes.ServeHTTP(w, r)
	}
}

func refuse(w http.ResponseWriter, status int, field, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(map[string]string{"field": field, "error": spec.Printable(message)})
}

// A file is an answer that is saved rather than shown.
type file struct {
	name, kind string
	data       []byte
}

func (s *server) call(w http.ResponseWriter, r *http.Request, answer func(*call) (any, error)) {
	c := &call{plans: &s.plans}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if tooLarge := (*http.MaxBytesError)(nil); errors.As(err, &tooLarge) {
		refuse(w, http.StatusRequestEntityTooLarge, "costs", fmt.Sprintf("the page takes up to %d KiB; use the command for a larger table", maxBody>>10))
		return
	}
	if err = cmp.Or(err, json.Unmarshal(body, &c.request)); err != nil {
		refuse(w, http.StatusBadRequest, "", "the request is not valid: "+err.Error())
		return
	}
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
	default:
		refuse(w, http.StatusServiceUnavailable, "", fmt.Sprintf("the server is busy with %d other requests; try again", maxRunning))
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), s.work)
	defer cancel()
	c.ctx = ctx

	var result any
	if err = c.readProblem(); err == nil {
		result, err = answer(c)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		refuse(w, http.StatusUnprocessableEntity, "range", fmt.Sprintf("this takes more than the page's %v; try a smaller range, or the command", s.work))
	} else if err != nil {
		field, message := c.blame(err)
		refuse(w, http.StatusUnprocessableEntity, field, message)
	} else if f, ok := result.(file); ok {
		w.Header().Set("Content-Type", f.kind)
		w.Header().Set("Content-Disposition", "attachment; filename="+f.name)
		w.Write(f.data)
	} else {
		data, _ := json.Marshal(result) // results hold nothing that cannot be
		w.Header().Set("Content-Type", "application/json")
		w.Write(quoteNumbers(data))
	}
}

// quoteNumbers turns every number of a JSON text into a string, since JavaScript
// would round those past 2^53.
func quoteNumbers(data []byte) (out []byte) {
	for len(data) > 0 {
		n := 1
		switch c := data[0]; {
		case c == '"':
			for ; data[n] != '"'; n++ {
				if data[n] == '\\' {
					n++
				}
			}
			n++
			out = append(out, data[:n]...)
		case c == '-' || '0' <= c && c <= '9':
			n = len(data) - len(bytes.TrimLeft(data, "0123456789+-.eE"))
			out = append(append(append(out, '"'), data[:n]...), '"')
		default:
			out = append(out, c)
		}
		data = data[n:]
	}
	return out
}
