#include "json/tokens.h"

#include <cstdlib>

// In-place parsing allocates nothing, so the C++ runtime is not needed.
#define RAPIDJSON_NEW(expression) nullptr
#define RAPIDJSON_DELETE(pointer) static_cast<void>(pointer)
#include <rapidjson/reader.h>

namespace {

// The SAX handler. RapidJSON prescribes the names of its public methods.
class TokenWriter : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TokenWriter> {
  public:
    TokenWriter(JsonTokens &output, const rapidjson::InsituStringStream &input)
        : tokens(output), stream(input) {}

    bool Null() {
        return append_token(JSON_NULL, "", 0);
    }
    bool Bool(bool value) {
        // A cell is read in 16-byte words.
        static const char literals[2][16] = {"false", "true"};
        return append_token(JSON_BOOLEAN, literals[value], value ? 4 : 5);
    }
    bool RawNumber(const char *text, unsigned length, bool /*copy*/) {
        return append_token(JSON_NUMBER, text, length);
    }
    bool String(const char *text, unsigned length, bool /*copy*/) {
        return append_token(JSON_STRING, text, length);
    }
    bool Key(const char *text, unsigned length, bool /*copy*/) {
        key = text;
        key_length = length;
        return true;
    }
    bool StartObject() {
        return open_container(JSON_OBJECT);
    }
    bool StartArray() {
        return open_container(JSON_ARRAY);
    }
    bool EndObject(unsigned child_count) {
        return close_container(child_count);
    }
    bool EndArray(unsigned child_count) {
        return close_container(child_count);
    }

    JsonStatus get_status() const {
        return status;
    }

  private:
    __attribute__((noinline)) bool grow_tokens() {
        size_t capacity = 2 * tokens.capacity + 64;
        void *items = std::realloc(tokens.items, capacity * sizeof(JsonToken));
        if (!items) {
            status = JSON_NO_MEMORY;
            return false;
        }
        tokens.items = static_cast<JsonToken *>(items);
        tokens.capacity = capacity;
        return true;
    }

    bool append_token(JsonType type, const char *text, unsigned length) {
        if (tokens.count == tokens.capacity && !grow_tokens())
            return false;
        tokens.items[tokens.count++] = {key, text, key_length, length, 1, type};
        key = nullptr;
        key_length = 0;
        return true;
    }

    bool open_container(JsonType type) {
        if (depth == MAX_JSON_NESTING) {
            status = JSON_TOO_DEEP;
            return false;
        }
        open_indices[depth++] = tokens.count;
        return append_token(type, stream.src_ - 1, 0);
    }

    bool close_container(unsigned child_count) {
        size_t index = open_indices[--depth];
        tokens.items[index].length = child_count;
        tokens.items[index].size = static_cast<uint32_t>(tokens.count - index);
        return true;
    }

    JsonStatus status = JSON_PARSED;
    JsonTokens &tokens;
    const rapidjson::InsituStringStream &stream;
    const char *key = nullptr;
    uint32_t key_length = 0;
    size_t depth = 0;
    size_t open_indices[MAX_JSON_NESTING];
};

JsonStatus convert_error_code(rapidjson::ParseErrorCode code) {
    switch (code) {
    case rapidjson::kParseErrorObjectMissName:
        return JSON_EXPECTED_KEY;
    case rapidjson::kParseErrorObjectMissColon:
        return JSON_EXPECTED_COLON;
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
        return JSON_EXPECTED_COMMA;
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringMissQuotationMark:
    case rapidjson::kParseErrorStringInvalidEncoding:
        return JSON_INVALID_STRING;
    case rapidjson::kParseErrorNumberTooBig:
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent:
        return JSON_INVALID_NUMBER;
    default:
        return JSON_EXPECTED_VALUE;
    }
}

} // namespace

// Flattening inlines RapidJSON's string parser, which most tokens go through.
__attribute__((flatten)) JsonStatus parse_json_value(char *text, JsonTokens *tokens,
                                                     size_t *offset) {
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseStopWhenDoneFlag |
                               rapidjson::kParseNumbersAsStringsFlag |
                               rapidjson::kParseNanAndInfFlag;
    rapidjson::InsituStringStream stream(text);
    TokenWriter writer(*tokens, stream);
    tokens->count = 0;
    rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, writer);
    *offset = result ? stream.Tell() : result.Offset();
    return result || writer.get_status() ? writer.get_status() : convert_error_code(result.Code());
}
