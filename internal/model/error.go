package model

// Fault is the kind of a failed call. The values are part of the stored format.
type Fault string

// The faults.
const (
	// FaultAuth is a missing or rejected credential.
	FaultAuth Fault = "auth"
	// FaultLimit is a rate limit, a plan's limit or an empty balance.
	FaultLimit Fault = "limit"
	// FaultUnavailable is a server that failed or could not be reached.
	FaultUnavailable Fault = "unavailable"
	FaultTimeout     Fault = "timeout"
	FaultRefusal     Fault = "refusal"
	FaultEmpty       Fault = "empty"
	// FaultSetup is a missing program, an unknown model or a request that the server rejects.
	FaultSetup Fault = "setup"
	// FaultSandbox is a back end that could not show that it runs locked down.
	FaultSandbox Fault = "sandbox"
	// FaultAttachment is a model that doesn't take an attachment.
	FaultAttachment Fault = "attachment"
	// FaultNoTools is a server or a program that takes no tools.
	FaultNoTools Fault = "no_tools"
	// FaultToolsMisused is a model that was offered tools, and never got to an answer.
	FaultToolsMisused Fault = "tools_misused"
	// FaultBudget is a call that the daily budget stopped.
	FaultBudget Fault = "budget"
	// FaultSecret is a reply that the secret scan blocked.
	FaultSecret Fault = "secret"
)

// Error is a failed call. It is for the owner, never for a group.
type Error struct {
	Fault Fault
	// Detail names the cause and the remedy. It holds no credential and no chat text.
	Detail string
	// ProgramIsMissing means that the back end runs a program which is not installed.
	ProgramIsMissing bool
}

func (e *Error) Error() string { return e.Detail }

// AttachmentRejected is the fault of a server that won't take a request's attachments.
func AttachmentRejected() *Error {
	return &Error{Fault: FaultAttachment, Detail: "the model's server rejected a picture or a PDF, " +
		"or had no room for it. If this recurs, choose a model.name that reads them, or turn vision off."}
}

// OnlyThinking is the fault of a reply that reached the output limit before the answer began.
func OnlyThinking() *Error {
	return &Error{Fault: FaultEmpty, Detail: "the model ran out of room while thinking, and wrote no answer. " +
		"Lower model.effort, turn a local model's thinking off in model.extra_body, or give it a larger window."}
}
