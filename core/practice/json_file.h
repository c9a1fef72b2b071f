#pragma once

#include "core/io/file_io.h"
#include "core/io/json_node.h"
#include "core/io/text_encoding.h"

#include <QDir>

namespace carom::practice {

/// Returns `parseText(text)` for the text of the file at `path`. Every `FileError` starts with the path.
auto parseTextFile(const QString& path, qint64 maxBytes, const auto& parseText) {
    const QByteArray bytes = readFileBytes(path, maxBytes);
    try {
        return parseText(decodeText(bytes));
    } catch (const FileError& error) {
        throw FileError(QDir::toNativeSeparators(path) + ": " + error.message);
    }
}

} // namespace carom::practice
