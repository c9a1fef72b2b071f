#pragma once

#include "core/frame/lab_tables.h"

namespace carom {

/// Lays out a lab's worksheet and its answer key as Qt rich text.
class WorksheetHtml {
    Q_DECLARE_TR_FUNCTIONS(WorksheetHtml)

public:
    static constexpr const char* pictureUrl = "picture";

    /// `startWorld` is at frame 0, and `trials` is from `LabTables::collectTrials()`. The text refers to an image at
    /// `pictureUrl`, which it shows at `pictureSize`.
    static QString formatDocument(const Chapter& chapter, const std::shared_ptr<const World>& startWorld,
                                  const std::vector<Trial>& trials, QSize pictureSize);
};

} // namespace carom
