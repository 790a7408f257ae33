package claudecli

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"
)

func FuzzNoResultCountsWithoutACheckedInit(f *testing.F) {
	const (
		initLine = `{"type":"system","subtype":"init","claude_code_version":"9.9.9","tools":[],"mcp_servers":[],` +
			`"permissionMode":"` + permissionMode + `"}`
		useLine = `{"type":"assistant","message":{"id":"1","content":[{"type":"text","text":"Hi"},` +
			`{"type":"tool_use","name":"Bash","input":{}}],"usage":{"input_tokens":3}}}`
		resumeLine = `{"type":"user","message":{"content":[{"type":"text","text":"Output token limit hit"}]}}`
		resultLine = `{"type":"result","subtype":"success","result":"Hi","stop_reason":"end_turn"}`
	)
	f.Add(strings.Join([]string{initLine, useLine, resumeLine, "noise", resultLine}, "\n"))
	f.Add(initLine + "\n" + `{"type":"control_request","request_id":"1","request":{"subtype":"mcp_message"}}`)
	f.Add(resultLine)
	f.Fuzz(func(t *testing.T, output string) {
		c := call{
			clock:  startClock(t.Context(), time.Hour),
			output: &io.LimitedReader{R: strings.NewReader(output), N: maxOutput},
		}
		defer c.clock.stop()
		if c.readEvents(t.Context()) != nil {
			return
		}
		var hasSafeInit bool
		for line := range strings.Lines(output) {
			var e event
			if json.Unmarshal([]byte(line), &e) == nil && e.Type == "system" && e.Subtype == "init" {
				hasSafeInit = e.Tools != nil && len(e.Tools) == 0 && len(e.MCPServers) == 0
				break
			}
		}
		if !hasSafeInit {
			t.Error("a result was taken from a program that had not shown that it has no tools")
		}
		if reply, err := c.outcome(nil); err == nil && strings.TrimSpace(reply.Text) == "" {
			t.Errorf("%+v is empty, with no error", reply)
		}
	})
}
