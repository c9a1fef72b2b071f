#include "core/practice/answer_worker.h"

namespace carom::practice {

SketchRunner* AnswerWorker::startProcess(int p5Version, SketchRunner::Analysis analysis) {
    auto& [recording, backend, runner] = servers_[{p5Version, analysis}];
    if (!runner || !runner->endFork()) {
        recording = {.sketch = {.files = std::make_shared<SketchFiles>(SketchFiles::Contents())},
                     .settings = {.p5Version = p5Version}};
        runner.emplace(recording, SketchRunner::VariableQuery{}, backend, nullptr, analysis,
                       ScriptProcess::Mode::ForkServer);
        if (!runner->advanceFrame(shouldStop))
            return nullptr;
    }
    runner->startFork();
    return &*runner;
}

} // namespace carom::practice
