/* A numeral is read by writing its value back, which refuses such words as "civil". */
#include "base/roman.h"

#include "base/buf.h"

static const struct {
    int value;
    Str small, capital;
} SIGNS[] = {
    {100, STR_INIT("c"), STR_INIT("C")}, {90, STR_INIT("xc"), STR_INIT("XC")},
    {50, STR_INIT("l"), STR_INIT("L")},  {40, STR_INIT("xl"), STR_INIT("XL")},
    {10, STR_INIT("x"), STR_INIT("X")},  {9, STR_INIT("ix"), STR_INIT("IX")},
    {5, STR_INIT("v"), STR_INIT("V")},   {4, STR_INIT("iv"), STR_INIT("IV")},
    {1, STR_INIT("i"), STR_INIT("I")},
};

Str roman_write(Arena *arena, int number, bool in_capitals)
{
    Buf numeral = buf_new(arena);
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        for (; number >= SIGNS[i].value; number -= SIGNS[i].value)
            buf_add(&numeral, in_capitals ? SIGNS[i].capital : SIGNS[i].small);
    return buf_str(&numeral);
}

int roman_read(Arena *arena, Str text)
{
    int number = 0;
    Str rest = text;
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        while (number <= ROMAN_MAX && str_take_prefix(&rest, SIGNS[i].small))
            number += SIGNS[i].value;
    return number && number <= ROMAN_MAX && str_equal(roman_write(arena, number, false), text)
               ? number
               : 0;
}
