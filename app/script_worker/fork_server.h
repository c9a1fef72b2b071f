#pragma once

namespace carom::worker {

/// Forks a child for each message from the parent, one at a time, and returns only in a child. The child takes over the
/// channel, and sends its process id. The server sends `finishFrame` whenever it has no child, and ends if one fails.
/// If forking is impossible or unsafe, this process itself becomes the last child.
void serveForks();

} // namespace carom::worker
