package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// Sonnet's list prices, in dollars a token.
const inputPrice, outputPrice = 2e-6, 10e-6

type initEvent struct {
	Type           string   `json:"type"`
	Subtype        string   `json:"subtype"`
	Model          string   `json:"model"`
	Version        string   `json:"claude_code_version"`
	PermissionMode string   `json:"permissionMode"`
	Tools          []string `json:"tools"`
	MCPServers     []string `json:"mcp_servers"`
	SlashCommands  []string `json:"slash_commands"`
	Skills         []string `json:"skills"`
}

type event struct {
	Type       string                `json:"type"`
	Subtype    string                `json:"subtype,omitempty"`
	Message    message               `json:"message,omitzero"`
	Error      string                `json:"error,omitempty"`
	IsError    bool                  `json:"is_error,omitempty"`
	Result     string                `json:"result,omitempty"`
	Status     int                   `json:"api_error_status,omitempty"`
	StopReason string                `json:"stop_reason,omitempty"`
	Cost       float64               `json:"total_cost_usd,omitempty"`
	ModelUsage map[string]modelUsage `json:"modelUsage,omitempty"`
	Ending     string                `json:"terminal_reason,omitempty"`
}

type modelUsage struct {
	Input       int `json:"inputTokens"`
	Output      int `json:"outputTokens"`
	CacheRead   int `json:"cacheReadInputTokens"`
	CacheWrite  int `json:"cacheCreationInputTokens"`
	WebSearches int `json:"webSearchRequests"`
}

func reportInit(o options, tools []string) error {
	none := []string{}
	return emit(initEvent{
		Type: "system", Subtype: "init", Model: o.model, Version: version, PermissionMode: o.permissionMode,
		Tools: tools, MCPServers: none, SlashCommands: none, Skills: none,
	})
}

// report prints the outcome. The real program calls a failure a "success" too, and sets is_error.
func report(reply message, failed failure) error {
	var events []event
	result := event{Type: "result", Subtype: "success", StopReason: reply.StopReason, Ending: failed.ending}
	if reply.ID != "" {
		used := reply.Usage
		result.Cost = float64(used.Input)*inputPrice + float64(used.Output)*outputPrice
		result.ModelUsage = map[string]modelUsage{
			reply.Model: {used.Input, used.Output, used.CacheRead, used.CacheWrite, used.ServerTools.WebSearches},
		}
		for _, block := range reply.Content {
			result.Result += block.Text
		}
		events = append(events, event{Type: "assistant", Message: reply})
	}
	if failed.kind != "" {
		notice := message{Model: "<synthetic>", Content: []block{{Type: "text", Text: failed.text}}}
		events = append(events, event{Type: "assistant", Message: notice, Error: failed.kind, Status: failed.status})
		result.IsError, result.Result, result.Status = true, failed.text, failed.status
	}
	if err := emit(append(events, result)...); err != nil {
		return err
	}
	if result.IsError {
		return errors.New("the call failed")
	}
	return nil
}

func emit[E initEvent | event](events ...E) error {
	for _, e := range events {
		if err := json.NewEncoder(os.Stdout).Encode(e); err != nil {
			return fmt.Errorf("write event: %w", err)
		}
	}
	return nil
}
