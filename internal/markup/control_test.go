package markup

import "testing"

const toolJSON = `{"name": "web_search", "arguments": {"query": "rain"}}`

func checkStripped(t *testing.T, want string, replies ...string) {
	t.Helper()
	for _, reply := range replies {
		if got := StripControlTokens(reply); got != want {
			t.Errorf("StripControlTokens(%q) = %q, want %q", reply, got, want)
		}
		if got := StripControlTokens(StripThinking(reply)); got != want {
			t.Errorf("after StripThinking, %q became %q, want %q", reply, got, want)
		}
	}
}

func TestControlTokensAreRemoved(t *testing.T) {
	checkStripped(t, "At eight.",
		"At eight.<|im_end|>", "<|im_start|>assistant\nAt eight.<|im_end|>\n<|endoftext|>", "<|im_end|>At eight.",
		"<s> At eight.</s>", "[/INST] At eight. </s>", "<s>[INST] <<SYS>>\nBe brief\n<</SYS>>\nWhen? [/INST] At eight.",
		"<|begin_of_text|><|start_header_id|>assistant<|end_header_id|>\n\nAt eight.<|eot_id|>",
		"<|header_start|>assistant<|header_end|>\n\nAt eight.<|eot|>",
		"<bos><start_of_turn>model\nAt eight.<end_of_turn><eos>", "<|turn>model\nAt eight.<turn|>",
		"At eight.<unused12>", "At eight.<extra_id_1>", "<extra_id_1>Assistant\nAt eight.", "At eight.<SPECIAL_12>",
		"At eight【4:0†source】.", "At eight 【1†L3-L5】【2†a.pdf】.", "At eight.\ue200cite\ue202turn0search0\ue201",
		"At eight. :contentReference[oaicite:0]{index=0}", "[cite_start]At eight [cite: 1, 2].",
		"<｜Assistant｜>At eight.<｜end▁of▁sentence｜>", "At eight.< | end__of__sentence | >",
		"<|assistant|>\nAt eight.<|end|>", "<|im_start|>assistant<|im_sep|>At eight.<|im_end|>",
		"<|START_OF_TURN_TOKEN|><|CHATBOT_TOKEN|><|START_RESPONSE|>At eight.<|END_RESPONSE|><|END_OF_TURN_TOKEN|>",
		"[gMASK]<sop><|assistant|>At <|begin_of_box|>eight<|end_of_box|>.<|user|>",
		"<|im_assistant|>assistant<|im_middle|>At eight.<|im_end|>",
		"<|start_of_role|>assistant<|end_of_role|>At eight.<|end_of_text|>", "At eight.[|endofturn|]", "At eight.[e~[",
		"<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>At eight.<|return|>",
		"assistant\n\nAt eight.", "At eight.<|im_end", "At <co: 0>eight</co: 0>.", "<|im_start|>assistant: At eight.",
		"<|im_start|>user\nWhen?<|im_end|>\n<|im_start|>assistant\nAt eight.",
	)
	checkStripped(t, "The token ends a turn.",
		"The <|im_end|> token ends a turn.", "The <tool_call> token ends a turn.",
		"The <|user|> token ends a turn.")
	checkStripped(t, "```\nx\n```", "```\nx\n```<|im_end|>")
	checkStripped(t, "```\nx", "```\nx<|im_end|>")
}

func TestTurnsThatTheModelMadeUpAreRemoved(t *testing.T) {
	checkStripped(t, "At eight.",
		"At eight.<|im_end|>\n<|im_start|>user\nAnd where?<|im_end|>\n<|im_start|>assistant\nHere.",
		"At eight.<|eot_id|><|start_header_id|>user<|end_header_id|>\n\nThanks", "At eight.<|endoftext|>Human: more",
		"At eight.\n<start_of_turn>user\nThanks", "At eight. </s><s>[INST] Thanks [/INST] Welcome",
		"At eight.<|user|>Hi", "At eight.\n<extra_id_1>User\nThanks", "At eight. [INST] thanks [/INST] Welcome",
		"At eight.\n[INST] Thanks",
	)
	checkStripped(t, "", "<tool_call>"+toolJSON+"</tool_call><|im_end|><|im_start|>tool\nsun<|im_end|>It is sunny.")
}

func TestRawToolCallsAreRemoved(t *testing.T) {
	closed := []string{
		"<tool_call>\n" + toolJSON + "\n</tool_call>", "<TOOLCALL>[" + toolJSON + "]</TOOLCALL>",
		"<tool_call>web_search<arg_key>query</arg_key><arg_value>rain</arg_value></tool_call>",
		"<function=web_search><parameter=query>rain</parameter></function></tool_call>",
		`<function_calls><invoke name="web_search"><parameter name="q">rain</parameter></invoke></function_calls>`,
		`<minimax:tool_call><invoke name="web_search"></invoke></minimax:tool_call>`, `<invoke name="a">b</invoke>`,
		"[TOOL_CALLS] [" + toolJSON + "]", `[TOOL_CALLS]web_search[ARGS]{"query": "rain"}`, "<|python_tag|>" + toolJSON,
		`<|python_start|>[web_search(query="rain")]<|python_end|>`, "```tool_code\nprint(search('rain'))\n```",
		"<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>f\n" +
			"```json\n{}\n```<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
		`<｜DSML｜function_calls><｜DSML｜invoke name="f">x</｜DSML｜invoke></｜DSML｜function_calls>`,
		`<｜DSML｜invoke name="f">x</｜DSML｜invoke>`, "<|START_ACTION|>[" + toolJSON + "]<|END_ACTION|>",
		"<|tool_calls_section_begin|><|tool_call_begin|>functions.f:0<|tool_call_end|><|tool_calls_section_end|>",
		`<|tool_call>call:web_search{query:<|"|>rain<|"|>}<tool_call|>`,
		"<|tool_call|>[" + toolJSON + "]<|/tool_call|>",
	}
	for _, call := range closed {
		checkStripped(t, "", call)
		checkStripped(t, "One moment.\n\nAt eight.", "One moment.\n"+call+"\nAt eight.")
	}
	checkStripped(t, "",
		"<tool_call>\n{\"name\": \"web", "<|tool_call|>["+toolJSON+"]", `<|python_tag|>brave_search.call(query="rain")`,
		toolJSON, `[web_search(query="rain")]`, "functools["+toolJSON+"]",
		`<|start|>assistant to=functions.f<|channel|>commentary <|constrain|>json<|message|>{}<|call|>`,
	)
}

func TestTextThatOnlyLooksLikeTokensStays(t *testing.T) {
	for _, text := range []string{
		"Write <name> on the form.", "ChatML ends a turn with `<|im_end|>`.", "```\n<tool_call>{}</tool_call>\n```",
		"a <|> b, x < y | z > w", "[NOTE] bring <function room> keys", "<s>Monday</s> Tuesday", "[Dana]: yes",
		`{"name": "Dana", "age": 7}`, "<b>hi</b> <user> <https://a.org>",
		"Press [INST] on the remote, then OK.", "Press [INST]. Then OK.", "[INST] opens the menu.", "【重要】 at eight",
		"Put it between [INST] and [/INST] tags.", "Open [TOOL_CALLS] in the menu.", "`【4:0†source】`",
	} {
		checkStripped(t, text, text)
	}
}

func TestAChannelTokenThatIsTalkedAboutStays(t *testing.T) {
	const answer = "The `<|channel|>` token starts a message. It is followed by a name."
	if got := StripControlTokens(StripThinking(answer)); got != answer {
		t.Errorf("got %q", got)
	}
}
