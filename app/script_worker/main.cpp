#include "app/script_worker/channel.h"
#include "app/script_worker/engine.h"
#include "app/script_worker/fork_server.h"
#include "app/script_worker/sandbox.h"

#include <cstdlib>

/// The parent's first message holds the runtime's source. The sketch's own code runs only inside the sandbox: a fork
/// server loads just p5.js, and each of its children receives a sketch after entering the sandbox.
int main(int argc, char** argv) {
    using namespace carom::worker;
    const bool isForkServer = argc > 1 && argv[1] == std::string_view("--fork-server");
    if (isForkServer)
        disableEngineThreads();
    if (!startEngine(receiveMessage().header))
        return EXIT_FAILURE;
    if (isForkServer) {
        while (!runNextStep()) {
        }
        serveForks();
    }
    enableTimeout();
    if (!enterSandbox()) {
        sendMessage(R"({"type": "fail", "code": "sandbox"})");
        return EXIT_FAILURE;
    }
    for (;;)
        runNextStep();
}
