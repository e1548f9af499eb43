package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"drydock/compiler/load/deps/depstest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"drydock": main})
}

// The scripts may use `exits N COMMAND...`, which runs a command and checks its exit status,
// `publish OWNER/NAME VERSION MACROS`, which puts a package with that file of macros on the script's own hub,
// and `awaits FILE TEXT`, which waits for a command in the background to write the text there.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			hub := depstest.NewHub(t)
			env.Setenv("DBT_PACKAGE_HUB_URL", hub.URL)
			env.Values["hub"] = hub
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"awaits":  awaits,
			"publish": publish,
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "exit status 0"
				if err := ts.Exec(args[1], args[2:]...); err != nil {
					got = err.Error()
				}
				if got != "exit status "+args[0] {
					ts.Fatalf("got %s, want %s", got, args[0])
				}
			},
		},
	})
}

func awaits(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if text, err := os.ReadFile(ts.MkAbs(args[0])); err == nil && strings.Contains(string(text), args[1]) {
			return
		}
	}
	ts.Fatalf("%s never held %q", args[0], args[1])
}

func publish(ts *testscript.TestScript, _ bool, args []string) {
	files := map[string]string{"macros/all.sql": ts.ReadFile(args[2])}
	ts.Value("hub").(*depstest.Hub).Publish(depstest.Release{Address: args[0], Version: args[1], Files: files})
}

func TestEachCommandIsListedUnderItsName(t *testing.T) {
	for name, newCommand := range commands {
		if got := newCommand().Name(); got != name {
			t.Errorf("%s is listed as %s", got, name)
		}
	}
}
