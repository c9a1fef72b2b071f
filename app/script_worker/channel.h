#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

/// The worker's connection to its parent, over standard input and output. If that closes, or a message has
/// no header, the process exits.
namespace carom::worker {

struct Message {
    std::string header;
    std::vector<std::byte> payload;
};

void sendMessage(std::string_view header, std::span<const std::byte> payload = {});
/// Like `sendMessage()`, but the end of the message may wait in a buffer for the next one.
void writeMessage(std::string_view header, std::span<const std::byte> payload);
Message receiveMessage();

} // namespace carom::worker
