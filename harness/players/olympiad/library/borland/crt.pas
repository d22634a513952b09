{ Turbo Pascal's screen unit for a program that has no screen: nothing is drawn, and nothing waits for a key. }
unit crt;

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128; CO80 = 3;

var
  TextAttr: Byte;
  CheckBreak: Boolean;

procedure ClrScr;
procedure ClrEol;
procedure HighVideo;
procedure LowVideo;
procedure NormVideo;
procedure NoSound;
procedure Sound(Hertz: Word);
procedure Delay(Milliseconds: Word);
procedure GotoXY(X, Y: Byte);
procedure Window(X1, Y1, X2, Y2: Byte);
procedure TextMode(Mode: Word);
procedure TextColor(Color: Byte);
procedure TextBackground(Color: Byte);
function WhereX: Byte;
function WhereY: Byte;
function KeyPressed: Boolean;
function ReadKey: Char;

implementation

procedure ClrScr; begin end;
procedure ClrEol; begin end;
procedure HighVideo; begin end;
procedure LowVideo; begin end;
procedure NormVideo; begin end;
procedure NoSound; begin end;
procedure Sound(Hertz: Word); begin end;
procedure Delay(Milliseconds: Word); begin end;
procedure GotoXY(X, Y: Byte); begin end;
procedure Window(X1, Y1, X2, Y2: Byte); begin end;
procedure TextMode(Mode: Word); begin end;
procedure TextColor(Color: Byte); begin end;
procedure TextBackground(Color: Byte); begin end;
function WhereX: Byte; begin WhereX := 1 end;
function WhereY: Byte; begin WhereY := 1 end;
function KeyPressed: Boolean; begin KeyPressed := True end;
function ReadKey: Char; begin ReadKey := #13 end;

end.
