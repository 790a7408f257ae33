package e2e

import (
	"strings"
	"testing"
)

func TestAnImportNamesTheNoticeThatSetsATimer(t *testing.T) {
	in := newInstall(t)
	path := in.Export(
		"[14/09/2024, 08:01:00] Ben: \u200eshould we use disappearing messages for 7 days?",
		"[14/09/2024, 08:02:00] Al: yes",
		"[14/09/2024, 08:03:00] Ben: \u200eBen turned on disappearing messages. New messages will disappear from "+
			"this chat 7 days after they're sent.",
		"[14/09/2024, 08:04:00] Al: gone by now",
	)
	contains(t, in.Run("import", path, "--group", "Book club"), "Added 2 of 3", "disappearing timer on line 3")
	contains(t, strings.Join(strings.Fields(in.Run("import", path, "--json")), ""), `"timers":1,"timer_lines":[3]`)
}
