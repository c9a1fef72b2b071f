#include "app/script_worker/fork_server.h"

#include "app/script_worker/channel.h"

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace carom::worker {
namespace {

/// A child would inherit the locks that another thread holds, but not the thread.
bool isSingleThreaded() {
    std::error_code error;
    return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task", error)) == 1;
}

} // namespace

void serveForks() {
    for (const pid_t serverId = getpid();;) {
        sendMessage(R"({"type": "finishFrame"})");
        receiveMessage();
        const pid_t childId = isSingleThreaded() ? fork() : -1;
        // Killing the server must kill the child, even if that happens before `prctl()`.
        if (childId == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != serverId))
            std::_Exit(EXIT_FAILURE);
        if (childId <= 0)
            return sendMessage(R"({"type": "forked", "processId": )" + std::to_string(getpid()) + '}');
        if (int status = 0; waitpid(childId, &status, 0) != childId || status != 0)
            std::_Exit(EXIT_FAILURE);
    }
}

} // namespace carom::worker
