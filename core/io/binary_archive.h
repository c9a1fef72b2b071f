#pragma once

#include <QDataStream>
#include <QIODevice>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace carom {

/// Reads or writes values in a portable binary form, so that one function describes a type's layout for both.
/// `transferValues()` handles numbers, enumerations and standard containers, and calls `transferFields(archive, value)`
/// for any other type. Doubles keep every bit. Writing never modifies a value.
class BinaryArchive {
public:
    /// Reads from `stream` if its device is readable, and otherwise writes.
    explicit BinaryArchive(QDataStream& stream) : stream_(stream), isReading_(stream.device()->isReadable()) {
        stream.setVersion(QDataStream::Qt_6_0);
    }

    int layoutVersion = 0; ///< Selects the fields that `transferFields()` includes.

    bool isReading() const { return isReading_; }
    bool isValid() const { return stream_.status() == QDataStream::Ok; }
    /// Makes the archive invalid unless `condition` holds.
    void validateCondition(bool condition) {
        if (!condition)
            stream_.setStatus(QDataStream::ReadCorruptData);
    }

    template <class... Values>
    void transferValues(Values&... values) {
        (transferValue(values), ...);
    }

private:
    template <class Stored, class T>
    void transferAs(T& value) {
        auto stored = static_cast<Stored>(value);
        if (!isReading_) {
            stream_ << stored;
            return;
        }
        stream_ >> stored;
        value = static_cast<T>(stored);
    }

    template <class T>
    void transferValue(T& value) {
        if constexpr (std::is_floating_point_v<T>)
            transferAs<double>(value);
        else if constexpr (std::is_enum_v<T> || std::is_integral_v<T>)
            transferAs<typename QIntegerForSizeof<T>::Unsigned>(value);
        else
            transferFields(*this, value);
    }

    template <class T>
    void transferValue(std::optional<T>& value) {
        if (transferFlag(value.has_value()))
            transferValue(isReading_ ? value.emplace() : *value);
    }

    template <class T>
    void transferValue(std::shared_ptr<const T>& pointer) {
        if (!transferFlag(pointer != nullptr))
            return;
        if (isReading_)
            pointer = std::make_shared<T>();
        transferValue(const_cast<T&>(*pointer));
    }

    template <class T, std::size_t Count>
    void transferValue(std::array<T, Count>& items) {
        for (T& item : items)
            transferValue(item);
    }

    void transferValue(std::string& text) { transferSequence(text); }

    template <class T>
    void transferValue(std::vector<T>& items) {
        transferSequence(items);
    }

    /// Grows `items` only as data arrives, so a false length cannot exhaust memory.
    template <class Sequence>
    void transferSequence(Sequence& items) {
        auto count = static_cast<quint32>(items.size());
        transferValue(count);
        if (isReading_)
            items.clear();
        for (quint32 i = 0; i < count && isValid(); ++i) {
            typename Sequence::value_type item = isReading_ ? typename Sequence::value_type{} : items[i];
            transferValue(item);
            if (isReading_)
                items.push_back(std::move(item));
        }
    }

    bool transferFlag(bool flag) {
        transferValue(flag);
        return flag;
    }

    QDataStream& stream_;
    bool isReading_;
};

} // namespace carom
