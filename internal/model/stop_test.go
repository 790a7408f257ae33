package model

import (
	"strings"
	"testing"
)

func TestParseStop(t *testing.T) {
	for want, reasons := range map[Stop]string{
		StopWhole: "stop STOP end_turn endTurn stop_sequence eos eos_token COMPLETE completed eosFound",
		StopCut: "length LENGTH max_tokens MAX_TOKENS max_output_tokens model_length model_context_window_exceeded " +
			"contextLengthReached ERROR_LIMIT incomplete repetition OTHER",
		StopRefused: "content_filter content_filtered content_filter:RECITATION SAFETY RECITATION refusal BLOCKLIST " +
			"PROHIBITED_CONTENT SPII guardrail_intervened sensitive ERROR_TOXIC",
		StopFailed: "error ERROR abort aborted cancelled network_error insufficient_system_resource TIMEOUT " +
			"function_call_filter:MALFORMED_FUNCTION_CALL",
		StopTool:    "tool_calls TOOL_CALL tool_use function_call pause_turn",
		StopUnknown: "unknown FINISH_REASON_UNSPECIFIED something_new",
	} {
		for reason := range strings.FieldsSeq(reasons) {
			if got := ParseStop(reason); got != want {
				t.Errorf("ParseStop(%q) = %d, want %d", reason, got, want)
			}
		}
	}
}

func TestWithAnUnknownReasonOnlyAFinishedSentenceCountsAsWhole(t *testing.T) {
	for text, want := range map[string]bool{
		"The gate code is 47": true, "It is on Tuesday,": true,
		"It is on Tuesday.": false, "**It is on Tuesday!**": false, "火曜日です。": false, "متى؟": false,
	} {
		if got := StopUnknown.CutsOff(text); got != want {
			t.Errorf("CutsOff(%q) = %t", text, got)
		}
	}
}
