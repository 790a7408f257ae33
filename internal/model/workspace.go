package model

// WorkspaceHeader names the workspace to Anthropic, for a key that is not tied to one.
// A rejection is recognised by this name, since the rest of its wording varies.
const WorkspaceHeader = "anthropic-workspace-id"

// WorkspaceRejected is the fault of a server that wants a WorkspaceHeader, or a different one from the one it got.
func WorkspaceRejected() *Error {
	return &Error{Fault: FaultSetup, Detail: "the server needs the right workspace for this key (HTTP 400). " +
		"Set model.workspace_id to its ID from the Anthropic console, or use a key that belongs to one workspace."}
}

// WorkspaceOrModelUnknown is the fault of a 404 to a request with a WorkspaceHeader.
func WorkspaceOrModelUnknown() *Error {
	return &Error{Fault: FaultSetup, Detail: "the server does not know the workspace, the model or the address " +
		"(HTTP 404). Check that the key may use model.workspace_id, and check model.name and model.url."}
}
