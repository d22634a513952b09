{ The BOGDAN library for Pascal.

  It only passes calls on to the judge, which reads descriptor 4 and answers on descriptor 3; the rules, the opponent
  and the score are there. Turbo Pascal's Integer is SmallInt. }
unit bogdan;
{$mode fpc}

interface

const
  Stanga = False;
  Dreapta = True;

procedure IncepeJoc;
function ValoareN: SmallInt;
function ValoareK: SmallInt;
function ValoareBilet(Numar: LongInt): SmallInt;
procedure MutaAlin(Parte: Boolean; Numar: LongInt);
procedure MutaBogdan(var Parte: Boolean; var Numar: SmallInt); overload;
{ For sources that switch to a mode whose Integer has 32 bits. }
procedure MutaBogdan(var Parte: Boolean; var Numar: LongInt); overload;

implementation

uses BaseUnix;

var
  Tickets: array[1..100] of SmallInt;
  N, K, ReplySide, ReplyCount, I: SmallInt;
  Begun, Moved: Boolean;
  Received: array[0..127] of Char;
  ReceivedAt, ReceivedEnd: LongInt;

procedure Say(Line: String);
begin
  Line := Line + #10;
  if FpWrite(4, Line[1], Length(Line)) < 0 then FpExit(0);
end;

function NextCharacter: Char;
begin
  if ReceivedAt = ReceivedEnd then
  begin
    ReceivedAt := 0;
    ReceivedEnd := FpRead(3, Received, SizeOf(Received));
    if ReceivedEnd <= 0 then FpExit(0);
  end;
  NextCharacter := Received[ReceivedAt];
  Inc(ReceivedAt);
end;

function NextNumber: LongInt;
var
  C: Char;
  Sign, Value: LongInt;
begin
  Sign := 1;
  Value := 0;
  C := NextCharacter;
  while C > ' ' do
  begin
    if C = '-' then Sign := -1 else Value := 10 * Value + Ord(C) - Ord('0');
    C := NextCharacter;
  end;
  NextNumber := Sign * Value;
end;

{ Tells the judge of a call that ends the test. }
procedure Confess(Line: String);
begin
  Say(Line);
  FpExit(0);
end;

procedure IncepeJoc;
begin
  if Begun then Confess('again');
  Begun := True;
end;

function ValoareN: SmallInt;
begin
  if not Begun then Confess('early ValoareN');
  ValoareN := N;
end;

function ValoareK: SmallInt;
begin
  if not Begun then Confess('early ValoareK');
  ValoareK := K;
end;

function ValoareBilet(Numar: LongInt): SmallInt;
begin
  if not Begun then Confess('early ValoareBilet');
  if (Numar >= 1) and (Numar <= N) then ValoareBilet := Tickets[Numar] else ValoareBilet := 0;
end;

procedure MutaAlin(Parte: Boolean; Numar: LongInt);
var
  Count: String[15];
begin
  if not Begun then Confess('early MutaAlin');
  Str(Numar, Count);
  if Parte then Say('move 1 ' + Count) else Say('move 0 ' + Count);
  ReplySide := NextNumber;
  ReplyCount := NextNumber;
  Moved := True;
end;

procedure MutaBogdan(var Parte: Boolean; var Numar: SmallInt);
begin
  if not Begun then Confess('early MutaBogdan');
  if not Moved then Confess('unasked');
  Parte := ReplySide = 1;
  Numar := ReplyCount;
end;

procedure MutaBogdan(var Parte: Boolean; var Numar: LongInt);
var
  Count: SmallInt;
begin
  MutaBogdan(Parte, Count);
  Numar := Count;
end;

begin
  Say('hello');
  N := NextNumber;
  K := NextNumber;
  for I := 1 to N do Tickets[I] := NextNumber;
end.
