#include "app/script_worker/channel.h"

#include "core/script/message_prefix.h"

#include <cstdio>
#include <cstdlib>

namespace carom::worker {
namespace {

void writeBytes(const void* bytes, std::size_t size) {
    if (size > 0 && std::fwrite(bytes, 1, size, stdout) != size)
        std::_Exit(EXIT_SUCCESS);
}

void readBytes(void* bytes, std::size_t size) {
    if (size > 0 && std::fread(bytes, 1, size, stdin) != size)
        std::_Exit(EXIT_SUCCESS);
}

} // namespace

void writeMessage(std::string_view header, std::span<const std::byte> payload) {
    const MessagePrefix prefix{static_cast<std::uint32_t>(header.size()), static_cast<std::uint32_t>(payload.size())};
    writeBytes(&prefix, sizeof prefix);
    writeBytes(header.data(), header.size());
    writeBytes(payload.data(), payload.size());
}

void sendMessage(std::string_view header, std::span<const std::byte> payload) {
    writeMessage(header, payload);
    std::fflush(stdout);
}

Message receiveMessage() {
    MessagePrefix prefix;
    readBytes(&prefix, sizeof prefix);
    if (prefix.headerSize == 0)
        std::_Exit(EXIT_SUCCESS);
    Message message{std::string(prefix.headerSize, '\0'), std::vector<std::byte>(prefix.payloadSize)};
    readBytes(message.header.data(), message.header.size());
    readBytes(message.payload.data(), message.payload.size());
    return message;
}

} // namespace carom::worker
