package browser

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// firefox speaks Marionette, the browser's own remote protocol: JSON after its length and a colon.
type firefox struct {
	conn    net.Conn
	replies *bufio.Reader
	frame   [2]int // The window has so much around the page.
}

type object = map[string]any

func startFirefox(t *testing.T) driver {
	path := findProgram(t, "HILO_FIREFOX", "firefox-esr", "firefox")
	profile := t.TempDir()
	const prefs = `user_pref("marionette.port", 0);`
	cmd := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	if err := cmp.Or(os.WriteFile(filepath.Join(profile, "user.js"), []byte(prefs), 0o666), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	f := new(firefox)
	t.Cleanup(func() {
		if f.conn == nil || f.call("Marionette:Quit", object{}, nil) != nil {
			cmd.Process.Kill()
		}
		cmd.Wait()
	})
	if !eventually(func() bool {
		if port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); err == nil {
			f.conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return f.conn != nil
	}) {
		t.Fatal("Firefox does not start")
	}
	f.replies = bufio.NewReader(f.conn)
	_, err := f.read() // This is its greeting.
	err = cmp.Or(err, f.call("WebDriver:NewSession", object{}, nil))
	frame, _ := f.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
	if err := cmp.Or(err, json.Unmarshal(frame, &f.frame)); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *firefox) read() ([]byte, error) {
	var length int
	f.conn.SetDeadline(time.Now().Add(time.Minute))
	_, err := fmt.Fscanf(f.replies, "%d:", &length)
	data := make([]byte, length)
	return data, cmp.Or(err, second(io.ReadFull(f.replies, data)))
}

func (f *firefox) call(command string, parameters object, result any) error {
	request, _ := json.Marshal([]any{0, 1, command, parameters})
	fmt.Fprintf(f.conn, "%d:%s", len(request), request)
	data, err := f.read()
	var failure struct{ Message string }
	err = cmp.Or(err, json.Unmarshal(data, &[]any{nil, nil, &failure, result}))
	if failure.Message != "" {
		err = errors.New(failure.Message)
	}
	return err
}

func (f *firefox) navigate(url string) error {
	return f.call("WebDriver:Navigate", object{"url": url}, nil)
}

func (f *firefox) resize(width, height int) error {
	return f.call("WebDriver:SetWindowRect", object{"width": width + f.frame[0], "height": height + f.frame[1]}, nil)
}

func (f *firefox) evaluate(expression string) (json.RawMessage, error) {
	var result struct{ Value json.RawMessage }
	err := f.call("WebDriver:ExecuteScript", object{"script": "return " + expression, "args": []any{}}, &result)
	return result.Value, err
}

func (f *firefox) perform(kind string, actions ...object) error {
	return f.call("WebDriver:PerformActions", object{"actions": []object{{"type": kind, "id": kind, "actions": actions}}}, nil)
}

// click comes from afar, so that it never counts as the second of two.
func (f *firefox) click(x, y float64) error {
	return f.perform("pointer", object{"type": "pointerMove", "x": 0, "y": 0}, object{"type": "pointerMove", "x": int(x), "y": int(y)},
		object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (f *firefox) press(keys string) error {
	var actions []object
	for _, key := range strings.NewReplacer(kb.Backspace, "\ue003", kb.Tab, "\ue004", kb.Enter, "\ue006", kb.ArrowRight, "\ue014").Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.perform("key", actions...)
}
