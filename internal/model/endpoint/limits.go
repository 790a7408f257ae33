package endpoint

import (
	"beckon/internal/model"
)

// maxReplyTokens is ample for a chat message and the thinking before it. Providers reject a limit
// above the model's own, which is far below its window.
const maxReplyTokens = 8192

// ReplyTokens is the output limit to send for a request.
func ReplyTokens(request model.Request) int {
	if request.MaxTokens <= 0 {
		return maxReplyTokens
	}
	return min(request.MaxTokens, maxReplyTokens)
}
